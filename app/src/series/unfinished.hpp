#pragma once

namespace yoke {

/// Finishes every FieldSeries with a file under way, whether the solver still has it or not. Collective.
void finish_field_series();

/// Lets go of those that a failed run left.
void forget_field_series();

}  // namespace yoke
