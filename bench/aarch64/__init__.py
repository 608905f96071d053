"""Instruction counts and modelled cycles for the mte monitor."""
