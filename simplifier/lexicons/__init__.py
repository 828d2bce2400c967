"""Readers and builders of thesauri, wordnets, corpora and frequency groups."""
