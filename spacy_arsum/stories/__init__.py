"""A feed as stories. The package is not named `digest`, which would hide that function."""
