"""The pages of `lexdb serve`."""
