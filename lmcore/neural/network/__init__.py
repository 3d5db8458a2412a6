"""The compiled network: its two passes, and gradient descent. Read passes.py first."""
