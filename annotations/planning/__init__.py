"""Experimental designs: item allocation to seats, task ordering and counterbalancing."""
