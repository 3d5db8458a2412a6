"""Results -> figures. Most are HTML tables or ECharts options, which a browser draws fastest."""
