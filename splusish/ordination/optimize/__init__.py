"""The two minimisers whose paths decide R's answers.

isoMDS and factanal stop well short of convergence, so their printed digits depend on every step
taken. scipy's BFGS searches lines differently, and its L-BFGS-B is a later version of the method.
"""
