// One step of contrastive divergence for a restricted Boltzmann machine; core/compute/rbm/rbm_engine.h has the terms.
// Each work-item computes four neighbouring numbers of one row. The last real unit of each layer is always 1, so that
// the biases are weights too, and the padding after it is always 0.

INLINE float4 product(__global const float* row, __global const float4* matrix, uint depth)
{
    float4 sum = 0.0f;
    for (uint k = 0; k < depth; ++k)
        sum += row[k] * matrix[k * get_global_size(0) + get_global_id(0)];
    return sum;
}

INLINE float4 withOneAt(uint count, float4 values)
{
    const uint4 unit = 4 * (uint)get_global_id(0) + (uint4)(0, 1, 2, 3);
    return select(select((float4)0.0f, (float4)1.0f, unit == count), values, unit < count);
}

#define OWN ((uint)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define LOGISTIC(sums) (1.0f / (1.0f + exp(-(sums))))

// The hidden units' chances, and states that are drawn with those chances.
__kernel void infer(__global const float* rows, const uint firstRow, const uint stride, __global const float4* weights,
                    const uint hiddenCount, const uint key, __global float4* chances, __global float4* states)
{
    const float4 sums = product(rows + (size_t)(firstRow + get_global_id(1)) * stride, weights, stride);
    const float4 chance = withOneAt(hiddenCount, LOGISTIC(sums));
    const float4 draw = 0.5f + (float4)(centred(key, 4 * OWN), centred(key, 4 * OWN + 1), centred(key, 4 * OWN + 2),
                                        centred(key, 4 * OWN + 3));
    chances[OWN] = chance;
    states[OWN] = select((float4)0.0f, (float4)1.0f, draw < chance);
}

__kernel void reconstruct(__global const float4* rows, const uint firstRow, __global const float* states,
                          const uint stride, __global const float4* transposed, const uint visibleCount,
                          __global const float4* areBinary, __global float4* reconstructions, __global float* errors)
{
    const float4 sums = product(states + get_global_id(1) * stride, transposed, stride);
    const float4 values = withOneAt(visibleCount, select(sums, LOGISTIC(sums), areBinary[get_global_id(0)] > 0.0f));
    const float4 miss = values - rows[(size_t)firstRow * get_global_size(0) + OWN];
    reconstructions[OWN] = values;
    errors[OWN] += dot(miss, miss);
}

// Its rows are the visible units.
__kernel void update(__global const float* rows, const uint firstRow, const uint rowCount,
                     __global const float4* chances, __global const float* reconstructions,
                     __global const float4* laterChances, __global const float* rates, const float momentum,
                     const float decay, __global float4* velocities, __global float4* weights, __global float* transposed)
{
    const uint visible = get_global_id(1);
    const uint stride = get_global_size(1);
    float4 sum = 0.0f;
    for (uint row = 0; row < rowCount; ++row) {
        const uint hidden = row * get_global_size(0) + get_global_id(0);
        sum += rows[(size_t)(firstRow + row) * stride + visible] * chances[hidden]
               - reconstructions[row * stride + visible] * laterChances[hidden];
    }
    velocities[OWN] = momentum * velocities[OWN] + rates[visible] * (sum / rowCount - decay * weights[OWN]);
    const float4 weight = weights[OWN] += velocities[OWN];
    transposed += 4 * get_global_id(0) * stride + visible;
    transposed[0] = weight.x;
    transposed[stride] = weight.y;
    transposed[2 * stride] = weight.z;
    transposed[3 * stride] = weight.w;
}
