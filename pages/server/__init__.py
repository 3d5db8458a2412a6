"""What all tabs share: memory, caches, worker threads, and the use of Streamlit's insides."""
