"""Results -> figures. Moving charts and the 2D map are ECharts options; the rest are Plotly."""
