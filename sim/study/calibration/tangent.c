#include "sim/study/calibration/tangent.h"

#include "sim/base/on_demand.h"

#include <float.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

#define SOLVER_ITERATIONS 40
#define SOLVER_TOLERANCE 1e-6
#define LEAST_RATIO 1e-6
#define LOG_COST_LIMIT 20.0
/* Rows of one algorithm err alike, so the bar rises with their number. */
#define SIGNIFICANCE 6.0
#define SIGNIFICANCE_PER_ROW 0.02
/* No machine repeats its times better than this, however well they were fitted. */
#define LEAST_REAL_SCATTER 0.02
/* The spread of a cost's logarithm about which the data say nothing. */
#define UNINFORMED_SPREAD 3.0

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_multifit_nlinear_workspace, gsl_multifit_nlinear_free)

void
tangent_clear_slopes(Tangent *tangent)
{
  for (int i = 0; i < KNOBS_LIMIT; i++)
    g_clear_pointer(&tangent->slopes[i], g_free);
}

/* ---- The loss, as a sum of squares ---- */

static double
row_residual(const Tangent *tangent, guint row, double ratio)
{
  const double deviation = log(MAX(ratio, LEAST_RATIO)) / tangent->scatter;
  return copysign(sqrt(2 * tangent->weights[row] * log1p(deviation * deviation)), deviation);
}

/* Of row_residual, by the ratio. */
static double
row_derivative(const Tangent *tangent, guint row, double ratio)
{
  if (ratio <= LEAST_RATIO)
    return 0;
  const double deviation = log(ratio) / tangent->scatter, square = deviation * deviation;
  const double flattening = square > DBL_EPSILON ? sqrt(square / log1p(square)) / (1 + square) : 1;
  return sqrt(2 * tangent->weights[row]) * flattening / (tangent->scatter * ratio);
}

static double
knob_residual(const Knob *knob, double cost)
{
  if (!knob_has_cost(knob))
    return 0;
  return knob->is_optional ? log1p(cost / knob->typical)
                           : log(MAX(cost / knob->start, LEAST_RATIO));
}

double
tangent_loss(const Tangent *tangent, const double *ratios, const double *costs)
{
  double loss = 0;

  for (guint row = 0; row < tangent->rows; row++)
    loss += pow(row_residual(tangent, row, ratios[row]), 2);
  for (int i = 0; i < tangent->knobs->count; i++)
    loss += pow(knob_residual(&tangent->knobs->items[i], costs[i]), 2);
  return loss;
}

double
tangent_significance(const Tangent *tangent)
{
  return SIGNIFICANCE + SIGNIFICANCE_PER_ROW * tangent->rows;
}

/* ---- Solving. The unknowns are logarithms, which keeps the costs positive. ---- */

typedef struct {
  const Tangent *tangent;
  int free[KNOBS_LIMIT];
  int free_count;
  double costs[KNOBS_LIMIT];
  double loss;
} Problem;

static double
ratio_at(const Tangent *tangent, guint row, const double *costs)
{
  double ratio = tangent->ratios[row];

  for (int i = 0; i < tangent->knobs->count; i++)
    if (tangent->slopes[i] != NULL)
      ratio += tangent->slopes[i][row] * (costs[i] - tangent->costs[i]);
  return ratio;
}

static const Knob *
free_knob(const Problem *problem, int index)
{
  return &problem->tangent->knobs->items[problem->free[index]];
}

static void
read_unknowns(Problem *problem, const gsl_vector *unknowns)
{
  for (int i = 0; i < problem->free_count; i++)
    problem->costs[problem->free[i]] =
        free_knob(problem, i)->typical *
        exp(CLAMP(gsl_vector_get(unknowns, i), -LOG_COST_LIMIT, LOG_COST_LIMIT));
}

static int
compute_residuals(const gsl_vector *unknowns, void *data, gsl_vector *residuals)
{
  Problem *problem = data;
  const Tangent *tangent = problem->tangent;

  read_unknowns(problem, unknowns);
  for (int i = 0; i < problem->free_count; i++)
    gsl_vector_set(residuals, tangent->rows + i,
                   knob_residual(free_knob(problem, i), problem->costs[problem->free[i]]));
  for (guint row = 0; row < tangent->rows; row++)
    gsl_vector_set(residuals, row,
                   row_residual(tangent, row, ratio_at(tangent, row, problem->costs)));
  return GSL_SUCCESS;
}

static int
compute_jacobian(const gsl_vector *unknowns, void *data, gsl_matrix *jacobian)
{
  Problem *problem = data;
  const Tangent *tangent = problem->tangent;

  read_unknowns(problem, unknowns);
  gsl_matrix_set_zero(jacobian);
  for (int i = 0; i < problem->free_count; i++) {
    const Knob *knob = free_knob(problem, i);
    const double cost = problem->costs[problem->free[i]];
    gsl_matrix_set(jacobian, tangent->rows + i, i,
                   knob->is_optional ? cost / (cost + knob->typical) : 1);
  }
  for (guint row = 0; row < tangent->rows; row++) {
    const double derivative = row_derivative(tangent, row, ratio_at(tangent, row, problem->costs));
    for (int i = 0; i < problem->free_count; i++)
      gsl_matrix_set(jacobian, row, i,
                     derivative * tangent->slopes[problem->free[i]][row] *
                         problem->costs[problem->free[i]]);
  }
  return GSL_SUCCESS;
}

static void
minimise(Problem *problem)
{
  const Tangent *tangent = problem->tangent;
  gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
  gsl_multifit_nlinear_fdf function = {.f = compute_residuals,
                                       .df = compute_jacobian,
                                       .n = tangent->rows + problem->free_count,
                                       .p = problem->free_count,
                                       .params = problem};
  double start[KNOBS_LIMIT];
  int ending;

  parameters.solver = ON_DEMAND_VARIABLE(gsl, gsl_multifit_nlinear_solver_cholesky);
  parameters.scale = ON_DEMAND_VARIABLE(gsl, gsl_multifit_nlinear_scale_levenberg);
  for (int i = 0; i < problem->free_count; i++) {
    const double cost = problem->costs[problem->free[i]];
    start[i] = cost > 0 ? log(cost / tangent->knobs->items[problem->free[i]].typical) : -1;
  }
  const gsl_vector_view view = gsl_vector_view_array(start, function.p);
  g_autoptr(gsl_multifit_nlinear_workspace) solver = gsl_multifit_nlinear_alloc(
      ON_DEMAND_VARIABLE(gsl, gsl_multifit_nlinear_trust), &parameters, function.n, function.p);
  gsl_multifit_nlinear_init(&view.vector, &function, solver);
  /* Wherever it stops is the best point so far, and the simulator has the last word on it. */
  gsl_multifit_nlinear_driver(SOLVER_ITERATIONS, SOLVER_TOLERANCE, SOLVER_TOLERANCE, 0, NULL, NULL,
                              &ending, solver);
  read_unknowns(problem, gsl_multifit_nlinear_position(solver));
}

static Problem
solved(Problem problem)
{
  const Tangent *tangent = problem.tangent;
  g_autofree double *ratios = g_new(double, tangent->rows);

  if (problem.free_count > 0)
    minimise(&problem);
  for (guint row = 0; row < tangent->rows; row++)
    ratios[row] = ratio_at(tangent, row, problem.costs);
  problem.loss = tangent_loss(tangent, ratios, problem.costs);
  return problem;
}

/* Turns off the optional effect that is missed least, if it is hardly missed. */
static gboolean
drop_one_effect(Problem *problem)
{
  Problem best = {.loss = problem->loss + tangent_significance(problem->tangent)};

  for (int i = 0; i < problem->free_count; i++) {
    const Knob *knob = &problem->tangent->knobs->items[problem->free[i]];
    if (!knob->is_optional || knob->kind == KNOB_CAP)
      continue;
    Problem without = *problem;
    without.costs[without.free[i]] = 0;
    without.free[i] = without.free[--without.free_count];
    without = solved(without);
    if (without.loss < best.loss)
      best = without;
  }
  if (best.tangent != NULL)
    *problem = best;
  return best.tangent != NULL;
}

static Problem
solved_with_all_effects(const Tangent *tangent)
{
  Problem problem = {.tangent = tangent};

  gsl_set_error_handler_off();
  memcpy(problem.costs, tangent->costs, sizeof problem.costs);
  for (int i = 0; i < tangent->knobs->count; i++)
    if (tangent->slopes[i] != NULL)
      problem.free[problem.free_count++] = i;
  return solved(problem);
}

double
tangent_least_loss(const Tangent *tangent)
{
  return solved_with_all_effects(tangent).loss;
}

double
tangent_solve(const Tangent *tangent, double *costs)
{
  Problem problem = solved_with_all_effects(tangent);

  while (drop_one_effect(&problem))
    continue;
  memcpy(costs, problem.costs, sizeof problem.costs);
  return problem.loss;
}

/* ---- What the data determine ---- */

/* An entry of the Fisher information on the costs' logarithms, to which outliers add little. */
static double
information(const Tangent *tangent, int one, int other)
{
  const double scatter = MAX(tangent->scatter, LEAST_REAL_SCATTER);
  double sum = 0;

  if (tangent->slopes[one] == NULL || tangent->slopes[other] == NULL)
    return 0;
  for (guint row = 0; row < tangent->rows; row++) {
    const double ratio = MAX(tangent->ratios[row], LEAST_RATIO);
    sum += tangent->slopes[one][row] * tangent->slopes[other][row] / (ratio * ratio) /
           (scatter * scatter + pow(log(ratio), 2));
  }
  return sum * tangent->costs[one] * tangent->costs[other];
}

void
tangent_certainties(const Tangent *tangent, Certainty *certainties)
{
  const int count = tangent->knobs->count;
  double cells[KNOBS_LIMIT][KNOBS_LIMIT];
  gsl_matrix_view covariance = gsl_matrix_view_array_with_tda(*cells, count, count, KNOBS_LIMIT);

  for (int i = 0; i < count; i++)
    for (int j = 0; j < count; j++)
      cells[i][j] = information(tangent, i, j) + (i == j) / pow(UNINFORMED_SPREAD, 2);
  gsl_linalg_cholesky_decomp1(&covariance.matrix);
  gsl_linalg_cholesky_invert(&covariance.matrix);

  for (int i = 0; i < count; i++) {
    double strongest = 0.5;
    certainties[i] = (Certainty){sqrt(cells[i][i]), -1};
    for (int j = 0; j < count; j++) {
      const double correlation = fabs(cells[i][j]) / sqrt(cells[i][i] * cells[j][j]);
      if (j != i && correlation > strongest) {
        strongest = correlation;
        certainties[i].partner = j;
      }
    }
  }
}
