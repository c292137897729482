#!/usr/bin/env bash
# Checks every GPU of an allocation, then measures scaling over them. Build first, with: make mpi
# Options after the script's name, such as --points or --label, go to both commands.
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=8
#SBATCH --gpus-per-task=1
#SBATCH --cpus-per-task=8
#SBATCH --time=10
set -euo pipefail

declare -a srun_options=(
    --mpi="${SLURM_MPI_TYPE:-pmix}"             # joins the tasks into one MPI job; MPICH may need pmi2
    --kill-on-bad-exit                          # or the others wait for a rank that has died
    --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" # which Slurm 22.05 to 23.02 do not pass on
)

srun "${srun_options[@]}" build/pibench-mpi check --device gpu --expect "$SLURM_NTASKS" \
    -o "check-$SLURM_JOB_ID.csv" "$@"
srun "${srun_options[@]}" build/pibench-mpi sweep --device gpu --preset scaling \
    -o "scaling-$SLURM_JOB_ID.csv" "$@"
