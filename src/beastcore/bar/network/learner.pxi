# Weights as floats, and the steps by which Adam improves them.

cdef enum:
    LIMIT = 4  # No weight is larger, which keeps the fixed-point sums in range.
    STRETCH = 32  # weights that are stepped together, or left alone together if none has a gradient

WEIGHT_LIMIT = LIMIT


cdef inline bint is_zero(const float* gradient) noexcept nogil:
    cdef int index, found = 0
    for index in range(STRETCH):
        found |= gradient[index] != 0
    return not found


cdef inline void round_stretch(int16_t* rounded, const float* weights) noexcept nogil:
    cdef int index
    cdef float offset = LIMIT * ONE + 0.5  # above 0, a cast rounds down
    for index in range(STRETCH):
        rounded[index] = <int32_t>(weights[index] * <float>ONE + offset) - LIMIT * ONE


cdef class Learner:
    def __cinit__(self, float[:, ::1] state, rounded, weights, int players, int parts):
        """The learner changes `state` in place: the weights, and Adam's averages of the gradient and its
        square.

        `weights` is an `arguments.Weights` whose arrays are views of `rounded`, in the order of the state.
        """
        self.state, self.rounded, self.players = state, rounded, players
        assert state.shape[0] == 3 and state.shape[1] == len(rounded) and len(rounded) % STRETCH == 0
        assert weights.rows.shape[1] % BAND_SUMS == 0 and weights.hidden.shape[2] % GROUP_UNITS == 0
        cdef Py_ssize_t first
        for first in range(0, len(rounded), STRETCH):
            round_stretch(&self.rounded[first], &state[0, first])
        self.evaluation = Evaluation(weights)
        self.gradients = np.zeros((parts, len(rounded)), np.float32)

    cdef Gradient gradient_of(self, int part, float sparsity) noexcept nogil:
        cdef float* rows = &self.gradients[part, 0]
        cdef Py_ssize_t in_rows = self.evaluation.rows.shape[0] * self.evaluation.rows.shape[1]
        cdef Py_ssize_t outputs_at = &self.evaluation.outputs[0, 0] - &self.rounded[0]
        return Gradient(rows, rows + in_rows, rows + outputs_at, &self.rounded[in_rows], sparsity)

    def step(self, float rate, float momentum, float squares_momentum, float decay):
        """Move the weights against the gradient of all parts, and clear that."""
        cdef Py_ssize_t stretch, first, index, part
        cdef float* gradient
        cdef float* weights
        cdef float* mean
        cdef float* squares
        # The least value is not quite 0, since the averages would decay to subnormal floats, which are slow.
        cdef float slope, weight, least = 1e-15, damping = 1e-3, limit = LIMIT, one = 1
        with nogil:
            for stretch in range(self.state.shape[1] // STRETCH):
                first = STRETCH * stretch
                gradient = &self.gradients[0, first]
                for part in range(1, self.gradients.shape[0]):
                    add_scaled(gradient, &self.gradients[part, first], 1, STRETCH)
                    memset(&self.gradients[part, first], 0, STRETCH * sizeof(float))
                if is_zero(gradient):
                    continue
                weights, mean, squares = &self.state[0, first], &self.state[1, first], &self.state[2, first]
                for index in range(STRETCH):
                    slope = gradient[index] + least
                    mean[index] += (one - momentum) * (slope - mean[index])
                    squares[index] += (one - squares_momentum) * (slope * slope - squares[index])
                for index in range(STRETCH):
                    weight = weights[index]
                    weight -= rate * (mean[index] / (sqrtf(squares[index]) + damping) + decay * weight)
                    weights[index] = min(max(weight, -limit), limit)
                memset(gradient, 0, STRETCH * sizeof(float))
                round_stretch(&self.rounded[first], weights)
            self.evaluation.lay_out(self.players)
