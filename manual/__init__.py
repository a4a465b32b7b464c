"""The generated pages of the manual, and its site. See CONTRIBUTING.md."""
