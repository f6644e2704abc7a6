"""Proofs for tiles: IDA*, on threads or over many machines."""
