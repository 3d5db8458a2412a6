"""Each page's views and controls, in the order in which `clicks` uses them."""
