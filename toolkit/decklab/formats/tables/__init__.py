"""Card files: CSV, workbooks and data frames."""
