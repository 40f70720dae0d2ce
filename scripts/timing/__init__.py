"""The parts of `timings.py`, and its drivers for Rust, Python and JavaScript."""
