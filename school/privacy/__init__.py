"""Export, erasure and retention of pupils’ data. They span all apps, so they live on top."""
