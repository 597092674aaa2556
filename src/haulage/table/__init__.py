"""The web table. `docs/architecture.md` describes its layers."""
