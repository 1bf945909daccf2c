"""Warhammer 40,000 with alternating activation: rules A1-A32."""
