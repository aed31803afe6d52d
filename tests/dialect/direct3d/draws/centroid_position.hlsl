/*!
name: The position at the centroid, and evaluated elsewhere, agrees with varyings that are taken there
dxc: 6_0
vertices: 3
attribute 0: float4 -0.9 -0.8 0.1 1  -0.2 0.95 0.9 2  0.9 -0.5 0.4 4
samples: 4
tolerance: 0.0002
!*/
// The last lane is 1 / w, which is linear on the screen.
struct Varyings { noperspective centroid float4 position : SV_Position; noperspective centroid float4 same : A; };

Varyings vs(float4 p : POSITION)
{
    Varyings o = { float4(p.xyz * p.w, p.w), float4(4 + 4 * p.x, 4 - 4 * p.y, p.z, 1 / p.w) };
    return o;
}

float4 linear_form(float4 position) { return float4(position.xyz, 1 / position.w); }

// The target is cleared to 77, so each sample that is written takes 1 from the average.
float4 ps(Varyings i) : SV_Target
{
    float4 error = abs(linear_form(i.position) - i.same);
    error += abs(linear_form(EvaluateAttributeSnapped(i.position, int2(3, -5))) - EvaluateAttributeSnapped(i.same, int2(3, -5)));
    error += abs(linear_form(EvaluateAttributeAtSample(i.position, 2)) - EvaluateAttributeAtSample(i.same, 2));
    return 73 + 16 * error * float4(0.1, 0.1, 1, 1);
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
