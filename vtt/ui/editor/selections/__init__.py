"""What can be selected in the editor, each with its handles and its side panel."""
