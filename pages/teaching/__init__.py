"""What there is to learn from: the labs, the lessons, and a teacher's own folder."""
