#!/usr/bin/env bash
# Checks every GPU of an allocation, then measures scaling over them. Build first, with: make mpi
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=8
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=8
#SBATCH --time=10
set -euo pipefail

srun build/pibench-mpi check --device gpu --expect "$SLURM_NTASKS" -o "check-$SLURM_JOB_ID.csv"
srun build/pibench-mpi sweep --device gpu --preset scaling -o "scaling-$SLURM_JOB_ID.csv"
