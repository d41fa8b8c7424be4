extern "C" int openblas_get_num_procs(); // NOLINT(readability-identifier-naming): OpenBLAS's name.
bool trainsWithoutSideEffects(int threads);

int main()
{
    return trainsWithoutSideEffects(openblas_get_num_procs()) ? 0 : 1;
}
