"""Which format a file is in: by its extension, or by a signature that prose never has."""

EXTENSIONS = {
    ".txt": "text", ".csv": "table", ".tsv": "table", ".tab": "table", ".json": "json",
    ".jsonl": "json", ".ndjson": "json", ".docx": "word", ".pdf": "pdf",
}  # fmt: skip
