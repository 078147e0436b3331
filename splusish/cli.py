"""The splusish command."""
