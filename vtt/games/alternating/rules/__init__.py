"""Rules A1-A32."""
