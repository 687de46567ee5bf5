"""The running stories, of weeks or months, to which topics belong."""
