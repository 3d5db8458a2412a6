"""CSV, TSV, JSON and Excel -> named columns, of which one holds the text."""
