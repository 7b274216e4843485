/* The S-box as a circuit: Boyar and Peralta, "A new combinational logic minimization technique
 * with applications to cryptology" (2010), whose names the wires keep. */
#ifndef LB_AES_SECRET_SBOX_H
#define LB_AES_SECRET_SBOX_H

#include "lb_aes_secret.h"

/* Slice i holds bit i of every byte. The S-box's final XOR with 0x63 is left to the caller. */
static void substitute(lb_aes_slice s[8]) {
    lb_aes_slice x0 = s[7], x1 = s[6], x2 = s[5], x3 = s[4];
    lb_aes_slice x4 = s[3], x5 = s[2], x6 = s[1], x7 = s[0];

    /* Into the tower field. */
    lb_aes_slice y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5;
    lb_aes_slice t0 = x1 ^ x2, y1 = t0 ^ x7, y4 = y1 ^ x3, y12 = y13 ^ y14;
    lb_aes_slice y2 = y1 ^ x0, y5 = y1 ^ x6, y3 = y5 ^ y8, t1 = x4 ^ y12;
    lb_aes_slice y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7, y10 = y15 ^ t0;
    lb_aes_slice y11 = y20 ^ y9, y7 = x7 ^ y11, y17 = y10 ^ y11, y19 = y10 ^ y8;
    lb_aes_slice y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = x0 ^ y16;

    /* The norm, in GF(16). */
    lb_aes_slice t2 = y12 & y15, t3 = y3 & y6, t4 = t3 ^ t2, t5 = y4 & x7;
    lb_aes_slice t6 = t5 ^ t2, t7 = y13 & y16, t8 = y5 & y1, t9 = t8 ^ t7;
    lb_aes_slice t10 = y2 & y7, t11 = t10 ^ t7, t12 = y9 & y11, t13 = y14 & y17;
    lb_aes_slice t14 = t13 ^ t12, t15 = y8 & y10, t16 = t15 ^ t12, t17 = t4 ^ t14;
    lb_aes_slice t18 = t6 ^ t16, t19 = t9 ^ t14, t20 = t11 ^ t16, t21 = t17 ^ y20;
    lb_aes_slice t22 = t18 ^ y19, t23 = t19 ^ y21, t24 = t20 ^ y18;

    /* Its inverse. */
    lb_aes_slice t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26, t28 = t25 & t27;
    lb_aes_slice t29 = t28 ^ t22, t30 = t23 ^ t24, t31 = t22 ^ t26, t32 = t31 & t30;
    lb_aes_slice t33 = t32 ^ t24, t34 = t23 ^ t33, t35 = t27 ^ t33, t36 = t24 & t35;
    lb_aes_slice t37 = t36 ^ t34, t38 = t27 ^ t36, t39 = t29 & t38, t40 = t25 ^ t39;

    /* The inverse in GF(256). */
    lb_aes_slice t41 = t40 ^ t37, t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37;
    lb_aes_slice t45 = t42 ^ t41, z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & x7;
    lb_aes_slice z3 = t43 & y16, z4 = t40 & y1, z5 = t29 & y7, z6 = t42 & y11;
    lb_aes_slice z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12, z10 = t37 & y3;
    lb_aes_slice z11 = t33 & y4, z12 = t43 & y13, z13 = t40 & y5, z14 = t29 & y2;
    lb_aes_slice z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

    /* Out of the tower field, and the S-box's linear map. */
    lb_aes_slice t46 = z15 ^ z16, t47 = z10 ^ z11, t48 = z5 ^ z13, t49 = z9 ^ z10;
    lb_aes_slice t50 = z2 ^ z12, t51 = z2 ^ z5, t52 = z7 ^ z8, t53 = z0 ^ z3;
    lb_aes_slice t54 = z6 ^ z7, t55 = z16 ^ z17, t56 = z12 ^ t48, t57 = t50 ^ t53;
    lb_aes_slice t58 = z4 ^ t46, t59 = z3 ^ t54, t60 = t46 ^ t57, t61 = z14 ^ t57;
    lb_aes_slice t62 = t52 ^ t58, t63 = t49 ^ t58, t64 = z4 ^ t59, t65 = t61 ^ t62;
    lb_aes_slice t66 = z1 ^ t63, t67 = t64 ^ t65, s3 = t53 ^ t66;
    s[7] = t59 ^ t63;
    s[6] = t64 ^ s3;
    s[5] = t55 ^ t67;
    s[4] = s3;
    s[3] = t51 ^ t66;
    s[2] = t47 ^ t65;
    s[1] = t56 ^ t62;
    s[0] = t48 ^ t60;
}

#endif
