"""The editor's tools: what the pointer does on the table, each with its side panel."""
