"""What every part may use: errors, memory, time, threads and files."""
