"""The order of one Keccak round on the Cortex-M4, for m4_keccak.py.

Words are numbered 2 * lane + half, and columns 2 * x + half.

    a, c    an input word, a column parity       <v, >v  load v, store v
    d       theta's effect on a column           k, p    a round constant, the pointer to it
    b       a word after theta, rho and pi       t       the product in chi
    x       lane 0 before iota                   o       an output word: the next a
    s       a part of a column parity            n       a whole one: the next c

The order needs 13 registers. Five of them gather the parities as chi yields its words, so that a
word is loaded once a round, and nearly every run of loads ends in a store, which then costs
nothing. Simulated annealing over the order and the spills found it.
"""

_STEPS = """
<c0 <c4 <c6 <c2 d3 d8 d6 >d6 d5 <c8 >d5 d1 d7 b46 d0 b20 <a29 >d3 d4 >d7 d2 d9 <a17 >d1 b44 <a40
>d8 <a14 >d9 b28 <a38 >d0 t26 b26 o26 <a27 >o26 b24 b6 t24 b42 b22 o24 >d4 t20 t22 o22 <a4 >o24 b40
t28 <a42 >d2 o20 b48 t46 o46 o28 t40 >o46 t48 o40 t42 t44 o44 s12=o44^o24 o48 >o40 <a25 >o44 >o22
s0=o20^o40 o42 >o48 s24=o28^o48 <a22 >o20 s6=o42^o22 <d5 >o28 b4 <a12 <d8 <a48 >o42 b8 b2 t4 o4 b34
<d0 <a0 >o4 s13=s12^o4 t0 t2 b0 o2 t8 x0 o8 s7=s6^o2 s25=s24^o8 t6 <d9 >o8 o6 <p <a10 >o2 b32 k0
<a9 >o6 b30 o0 <a35 <a45 <o26 >o0 b18 b36 t30 o30 s20=o26^o6 s1=o0^o30 s2=s1^s0 t32 o32 <a46 >o30
<d6 >o32 s8=s7^o32 t38 b38 o38 <a18 >o38 t36 o36 t34 o34 s26=s25^o38 <o46 >o34 s14=s13^o34 <d8 <a6
>o36 b10 b12 t18 s18=o46^s20 o18 n8=s26^o18 s19=s18^o36 <a28 <a21 >o18 b45 <a33 <d1 >n8 b14 t10 o10
>o10 n0=s2^o10 <d3 >n0 t16 b16 t12 t14 o16 o12 n6=o16^s19 o14 n2=s8^o12 <d2 >o12 <a41 <a43 <a16 >n6
b49 b29 <a26 >n2 n4=s14^o14 b43 t41 <a30 <a5 >o14 <d5 >n4 b25 <d0 <a15 >o16 b41 b47 t43 o41 b23 t49
t47 o49 t45 o45 o43 <a20 <a2 >o41 o47 b21 t29 >o47 o29 b15 s27=o49^o29 >o29 <d9 <a39 >o49 b27 t27
o27 >o45 t25 t23 s21=o27^o47 o25 t21 o23 <a19 >o43 o21 s15=o45^o25 s9=o43^o23 >o23 b13 <a7 <a44
>o27 <a32 >o25 b17 <d7 >o21 b11 t11 o11 s4=o11^o21 <d4 >o11 b19 t19 o19 t17 o17 t15 t13 o13
s22=s21^o17 s10=s9^o13 o15 >o13 <a49 <a11 >o15 s28=s27^o19 b9 s16=o15^s15 <a36 <a24 <a1 >o17 b5 <d1
<d6 >o19 b1 b7 t5 b33 o5 s17=s16^o5 <d3 <a13 >o5 t3 b3 t1 o3 t9 o9 s29=s28^o9 t7 s11=o3^s10 o7 x1
<o41 <p >o9 s3=s4^o41 <a8 k1 <a23 >o7 o1 s23=s22^o7 b35 <a47 <d7 <d8 >o1 b31 t39 s5=s3^o1 b39 o39
<a34 <d4 >o39 b37 n9=s29^o39 t35 o35 t31 n5=s17^o35 t37 o37 o31 >o35 t33 n1=s5^o31 n7=s23^o37 o33
>o33 n3=s11^o33
"""
PLAN = _STEPS.split()
