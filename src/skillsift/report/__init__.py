"""From result records to a page and tables of skill demand. Needs the `report` extra."""
