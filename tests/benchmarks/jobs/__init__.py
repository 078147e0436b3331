"""What the benchmark times, one file a topic. `tests/benchmarks/job.py` says how."""
