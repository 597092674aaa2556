"""What a card should cost."""
