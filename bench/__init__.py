"""Benchmarks. Every figure is a ratio to a peer, or to lexdb itself, within one run."""
