"""What a tab remembers. Each piece of state has one owner, with named transitions."""
