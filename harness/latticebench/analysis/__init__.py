"""Tables, the dashboard, the gate and exchange: everything that reads only result files."""
