"""The neural page's views. `lab` is what each of them is given."""
