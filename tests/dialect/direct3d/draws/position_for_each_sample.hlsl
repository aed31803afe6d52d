/*!
name: A shader that runs for each sample has the position of the pixel's centre, and its own bit of the coverage
dxc: 6_0
vertices: 3
attribute 0: float4 -0.9 -0.8 0.1 1  -0.2 0.95 0.9 2  0.9 -0.5 0.4 4
samples: 4
tolerance: 0.0002
!*/
// lavapipe leaves `FragCoord.w` at the centre while the other lanes move to the sample, so `w` is not compared.
struct Varyings { float4 position : SV_Position; noperspective float4 same : A; };

Varyings vs(float4 p : POSITION)
{
    Varyings o = { float4(p.xyz * p.w, p.w), float4(4 + 4 * p.x, 4 - 4 * p.y, p.z, 1 / p.w) };
    return o;
}

// The target is cleared to 77, so each sample that is written takes 1 from the average.
float4 ps(Varyings i, uint index : SV_SampleIndex, uint covered : SV_Coverage) : SV_Target
{
    float4 error = abs(i.position - EvaluateAttributeSnapped(i.same, int2(0, 0)));
    return 75 - (covered >> index & 1) - (covered & 1u << index ? 1 : 0) + 16 * error * float4(0.1, 0.1, 1, 0);
}

/*=
target 0:
. . . 75,75,75,75 . . . .
. . 75,75,75,75 73,73,73,73 76,76,76,76 . . .
. . 75,75,75,75 73,73,73,73 74,74,74,74 . . .
. . 73,73,73,73 73,73,73,73 73,73,73,73 74,74,74,74 . .
. 75,75,75,75 73,73,73,73 73,73,73,73 73,73,73,73 73,73,73,73 75,75,75,75 .
. 73,73,73,73 73,73,73,73 73,73,73,73 73,73,73,73 73,73,73,73 73,73,73,73 76,76,76,76
75,75,75,75 73,73,73,73 74,74,74,74 74,74,74,74 75,75,75,75 76,76,76,76 76,76,76,76 .
. . . . . . . .
=*/
