"""Reading the text of an ability into a special rule (A32), by its grammar."""
