"""Statistical models: the tagger, word vectors, neural models and the chat client."""
