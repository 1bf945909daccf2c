"""The rule editor: writing a special rule from menus, and the list of those in force."""
