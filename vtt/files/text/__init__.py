"""TOML and JSON as people write them: decoding, parsing, rewriting, and the errors."""
