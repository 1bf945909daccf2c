"""What every picture is drawn with: a surface, fonts, colours and a viewport."""
