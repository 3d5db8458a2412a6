"""Results -> figures. Charts at rest are Plotly figures; those that move are ECharts options."""
