#!/bin/sh
# Submit it from this folder, with your site's account and partition: sbatch measure.sbatch
#SBATCH --job-name=measure
#SBATCH --nodes=@NODES@
#SBATCH --ntasks-per-node=@RANKS_PER_NODE@
#SBATCH --exclusive
#SBATCH --time=00:30:00
set -e

make
srun ./measure >"times-$SLURM_JOB_ID.csv"
