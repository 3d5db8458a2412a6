"""How the smoothers work: each panel shows the evidence for one idea."""
