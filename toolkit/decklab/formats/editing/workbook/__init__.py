"""Changes cells inside an XLSX or ODS file. `editor.py` decides, `xlsx.py` and `ods.py` write."""
