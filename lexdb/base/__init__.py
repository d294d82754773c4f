"""What every layer stands on: errors, results, settings, downloads, files, columns and workers."""
