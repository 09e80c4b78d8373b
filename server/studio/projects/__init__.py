"""Pupils' projects: what one holds, where they are kept, and their zip files."""
