"""All that is written from catalog/."""
