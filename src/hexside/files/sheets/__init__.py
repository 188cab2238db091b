"""Unit lists and charts as spreadsheets. Each system lays out its own, in its `schema/sheets.py`."""
