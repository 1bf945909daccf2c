"""What a referee may change or overrule."""
