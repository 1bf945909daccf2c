"""What the pointer does on the table. A tool proposes orders, and the engine judges them."""
